import CLinux

public enum Allocator {
  /// Keeps so much freed memory for the next use, which then need not pay for the system to clear
  /// it again.
  public static func keepFreedMemory(bytes: Int32) {
    mallopt(M_MMAP_THRESHOLD, bytes / 2)
    mallopt(M_TRIM_THRESHOLD, bytes)
  }
}
