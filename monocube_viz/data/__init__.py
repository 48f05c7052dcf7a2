"""Reading tables of observations, and writing estimates."""
