"""What people answered: means, shares, choices and the Net Promoter Score."""
