"""The product as it ships, against public data that people labelled. docs/evaluation.md has the method and figures."""
