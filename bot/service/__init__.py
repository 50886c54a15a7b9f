"""What each command does: load, check who may, apply a rule, save and record."""
