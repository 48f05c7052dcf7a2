"""Each measurement beside its baseline. Run them all with `python run.py bench`."""
