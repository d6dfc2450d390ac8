import { Failure, type Lazy, Loading, t } from "kit";
import { Component, type ComponentType, type ReactNode } from "react";

const loaded = new Map<Lazy, ComponentType>();

/** Fetches a component's code, and contains its failures. Give it a new `key` with a new `load`. */
export class Deferred extends Component<{ load: Lazy }, { hasFailed: boolean }> {
  state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  componentDidMount() {
    const { load } = this.props;
    if (loaded.has(load)) return;
    load().then(
      (code) => {
        loaded.set(load, code.default);
        this.forceUpdate();
      },
      () => this.setState({ hasFailed: true }),
    );
  }

  render(): ReactNode {
    if (this.state.hasFailed) {
      const error = new Error(t("This screen could not be loaded.", "Impossibile caricare questa schermata."));
      return <Failure error={error} retry={() => location.reload()} />;
    }
    const Content = loaded.get(this.props.load);
    return Content ? (
      <Content />
    ) : (
      <div className="screen awaited">
        <Loading />
      </div>
    );
  }
}
