"""The page's own tests that are marked `both_editions`. Here they get the pocket's fixtures."""

from tests.support.editions import both_editions, marked

globals().update(marked(both_editions))
