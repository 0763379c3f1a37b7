"""One table: who sits there, its match on the clock, and what it tells them."""
