"""A game in time. It is told the time, says when it next needs it, and returns what happened."""
