// Runs in the user's own Magpie, and carries a pairing to the background script.
import { listen, tell } from "modules/prices/supplying/pairing";
import { ask } from "../messages";
import { pageState } from "./pageState";

const announce = (isPaired: boolean) => tell({ magpie: "extension", isPaired });

if (!pageState().hasBridge) {
  pageState().hasBridge = true;
  listen((message) => {
    if (message.magpie === "who-is-there") void ask("isPaired").then(announce);
    if (message.magpie === "pair") {
      const { token, language, region } = message;
      void ask("pair", { token, language, region }).then(announce);
    }
  });
}
void ask("isPaired").then(announce);
