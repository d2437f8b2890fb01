"""Prizes: who may win each, and how tied winners share them."""
