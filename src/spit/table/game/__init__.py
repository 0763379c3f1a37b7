"""The seats, the terms, the match with its clocks, and the result. It is told which two play."""
