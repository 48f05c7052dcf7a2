"""A sample in, a result out. Nothing here sees the true distribution."""
