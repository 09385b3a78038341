"""OPLS: a view of a PLS model of one response or two classes."""
