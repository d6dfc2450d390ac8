import { Failure, type Lazy, Loading, loadTexts, t } from "kit";
import { Component, type ComponentType, type ReactNode } from "react";

const loaded = new Map<Lazy, ComponentType>();

interface Props {
  load: Lazy;
  /** The part of the catalogue that it needs: its module's name, or `account`. */
  texts: string;
}

/** Fetches a component, and contains its failures. Give it a new `key` with a new `load`. */
export class Deferred extends Component<Props, { hasFailed: boolean }> {
  state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  componentDidMount() {
    const { load, texts } = this.props;
    if (loaded.has(load)) return;
    loadTexts(texts)
      .then(load)
      .then(
        (code) => {
          loaded.set(load, code.default);
          this.forceUpdate();
        },
        () => this.setState({ hasFailed: true }),
      );
  }

  render(): ReactNode {
    if (this.state.hasFailed) {
      const error = new Error(t("This screen could not be loaded."));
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
