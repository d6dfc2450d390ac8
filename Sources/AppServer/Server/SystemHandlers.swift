import API
import Database
import Foundation
import Jobs
import Runtime
import Service

/// The routes and housekeeping that belong to no module.
struct SystemHandlers: Sendable {
  let context: Context

  private var failing: FailingJobs { FailingJobs(db: context.db) }

  func register(in registry: Registry) {
    addRoutes(to: registry.routes)
    registry.background.add(ClockWatch(context: context, registry: registry).keepLooking)
    registry.clockRepairs.add { try await JobQueue.bringForward(to: $0, in: context.db) }
    registry.jobs.every(.hours(1), "prune-jobs-and-keys") {
      try await Idempotency(context: context).prune()
      try await failing.prune(failedBefore: context.clock.now - .days(14))
    }
  }

  private func addRoutes(to routes: Router) {
    routes.on(SystemRoutes.openAPI) { _ in try OpenAPI.document() }
    routes.on(SystemRoutes.status) { _ in
      try await context.db.execute("SELECT 1")
      return ServiceStatus(version: Release.version, modules: context.settings.features)
    }
    routes.on(SystemRoutes.failingJobs) { call in
      let page = try call.page
      return try await page.page(
        failing.list(before: page.after(Int.self), limit: page.rowsToFetch)
      ) { Int($0.id) }
    }
    routes.perform(SystemRoutes.retryJob) { call in
      guard let id = Int(call.path), try await failing.retry(id) else {
        throw Problem.notFound(.noSuchFailingJob)
      }
    }
  }
}
