"""Scoring timelines against an answer key, by the measures of Ji et al. (2009) and some on events and dates."""
