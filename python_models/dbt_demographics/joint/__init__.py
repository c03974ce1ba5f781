"""The joint method: all page weights learned together, under a prior that ties similar pages."""
