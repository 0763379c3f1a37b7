"""HTTP, sockets, the real clock and the lobby."""
