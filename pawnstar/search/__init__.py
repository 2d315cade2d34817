"""Alpha-beta search, from a single node up to several workers on a clock."""
