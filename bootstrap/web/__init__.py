"""Fetching, robots.txt, politeness and crawling."""
