"""The elite, which looks ahead through the real engine."""
