"""The screen that ends a battle."""
