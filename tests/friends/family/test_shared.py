"""The page's own tests that are marked `also_between_pockets`. Here one visitor's pocket is their host."""

from tests.support.editions import also_between_pockets, marked

globals().update(marked(also_between_pockets))
