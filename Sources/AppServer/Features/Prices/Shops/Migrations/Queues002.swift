import Database

extension Migration {
  static let queues002 = Migration(
    "queues",
    2,
    """
    -- A claim changes `attempts`. While no index names it, claiming writes to no index.
    DROP INDEX product_check_unfinished;
    """
  )
}
