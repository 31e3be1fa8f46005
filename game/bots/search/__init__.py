"""The elite, which searches ahead through the real engine."""
