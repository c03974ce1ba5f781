"""The paper's experiments, to be run on your own log."""
