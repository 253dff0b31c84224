"""What every roll shares: who rolled, publishing it, and its common words and buttons."""
