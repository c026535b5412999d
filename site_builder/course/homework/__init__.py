"""`shrinkage mark`: from hand-ins and a roster to marks, a gradebook, feedback and a report."""
