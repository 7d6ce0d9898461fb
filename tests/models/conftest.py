from support.talk import talk

__all__ = ["talk"]
