"""Speed targets, measured as ratios within one run. See docs/performance.md."""
