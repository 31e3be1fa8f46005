"""Results for people to read: text, tables, web pages, charts and heat maps."""
