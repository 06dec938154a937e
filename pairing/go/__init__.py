"""What only Go has: ranks, start scores, handicaps, prize bands and the wall list."""
