from campaigns.seating import claim

__all__ = ["claim"]
