"""Highcard: playing cards for turn order, on Discord."""
