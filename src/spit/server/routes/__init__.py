"""The routes of HTTP and of the sockets."""
