"""Everything that is made from saved runs: scores, pages, comparisons and exports."""
