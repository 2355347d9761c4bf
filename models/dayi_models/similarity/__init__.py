"""Finding and judging the same question: the index, and the curve that says how sure a match is."""
