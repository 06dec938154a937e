"""Speed, shown as ratios measured in one run. Start it with `./run bench`."""
