"""The cube, distributions, samples, slack, levels and bounds."""
