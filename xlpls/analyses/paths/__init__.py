"""Named scales, and PLS path models between them."""
