"""What only DCC's sheets and stat blocks do. The readers of every format call on it."""
