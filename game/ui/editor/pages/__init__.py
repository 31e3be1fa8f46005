"""The inspector's pages: one for each tab, and one for each kind of selection."""
