"""Controls, views, and the one way to bind them. No mathematics lives here."""
