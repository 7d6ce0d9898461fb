"""Talking to model providers in their wire formats."""
