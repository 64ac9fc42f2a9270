"""Measures, loaders of labelled data, and reports."""
