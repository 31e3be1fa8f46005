"""The editor of maps and scenarios."""
