// A user of the page, who has only the mouse, the keyboard and what is on the screen.

import { test as base, expect } from "@playwright/test";
import { HOSTS } from "./launch.js";

/** @import { Page } from "@playwright/test" */

export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.headline = page.locator("#headline");
    this.detail = page.locator("#detail");
    this.moves = page.locator("#moves .move");
    this.current = page.locator("#moves [aria-current]");
    this.dialog = page.getByRole("dialog");
    this.recent = page.locator("#load-choices .game");
  }

  /** @param {string} address */
  async visit(address) {
    await this.page.goto(address);
    // Until the board is drawn, the page's controls and keys are not wired.
    await expect(this.page.getByRole("gridcell").first()).toBeVisible();
    return this;
  }

  async newTab() {
    return new User(await this.page.context().newPage()).visit(new URL(".", this.page.url()).href);
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`#board [role=gridcell][data-square=${name}]`);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /**
   * @param {string} square
   * @param {string} label What a screen reader says after the square's name.
   */
  async sees(square, label) {
    await expect(this.square(square)).toHaveAttribute("aria-label", label ? `${square}, ${label}` : square);
  }

  /** @param {string[]} squares */
  async click(...squares) {
    for (const square of squares) await this.square(square).click();
  }

  /** @param {string[]} squares */
  async tap(...squares) {
    for (const square of squares) await this.square(square).tap();
  }

  /**
   * Drags a piece, and holds it over its target.
   * @param {string} from
   * @param {string} to
   */
  async hold(from, to) {
    await this.square(from).hover();
    await this.page.mouse.down();
    await this.square(to).hover();
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  /** @param {string[]} moves In SAN. */
  async type(...moves) {
    const input = this.page.getByLabel("Type a move");
    // Playwright would fill a field that a dialog still covers, to no effect.
    await expect(this.dialog).toHaveCount(0);
    for (const move of moves) {
      await input.fill(move);
      await input.press("Enter");
      await expect(this.current).toContainText(move);
    }
    await input.press("Escape");
  }

  /** @param {string[]} options The labels to choose. */
  async newGame(...options) {
    await this.button("New game").click();
    for (const option of options) await this.dialog.getByLabel(option, { exact: true }).check();
    await this.start();
  }

  /** Presses Start, and waits for the game. */
  async start() {
    await this.button("Start").click();
    await expect(this.dialog).toBeHidden();
    await expect(this.page.locator("main")).toHaveAttribute("aria-busy", "false");
  }

  /**
   * Keeps the core from answering.
   * @returns {Promise<() => Promise<unknown>>} Lets it answer again.
   */
  async stallCore() {
    const release = await this.page.evaluateHandle(() => {
      const [{ fetch }, { postMessage }] = [window, Worker.prototype];
      let open = () => {};
      const gate = new Promise((resolve) => {
        open = () => resolve(undefined);
      });
      window.fetch = (...request) => gate.then(() => fetch(...request));
      Worker.prototype.postMessage = function (message) {
        gate.then(() => postMessage.call(this, message));
      };
      return () => {
        Object.assign(window, { fetch });
        Object.assign(Worker.prototype, { postMessage });
        open();
      };
    });
    return () => release.evaluate((open) => open());
  }

  /**
   * Keeps the engine thinking, from its next search on.
   * @returns {Promise<() => Promise<unknown>>} Lets one search through.
   */
  async stallSearches() {
    const release = await this.page.evaluateHandle(() => {
      const [{ send }, { postMessage }] = [WebSocket.prototype, Worker.prototype];
      /** @type {(() => void)[]} */
      const waiting = [];
      let passes = 0;
      const admit = () => {
        for (; passes > 0 && waiting.length > 0; passes -= 1) waiting.shift()?.();
      };
      const queue = (/** @type {() => void} */ search) => waiting.push(search) && admit();
      WebSocket.prototype.send = function (request) {
        queue(() => send.call(this, request));
      };
      Worker.prototype.postMessage = function (job) {
        if (job.address === "/api/search") queue(() => postMessage.call(this, job));
        else postMessage.call(this, job);
      };
      return () => {
        passes += 1;
        admit();
      };
    });
    return () => release.evaluate((pass) => pass());
  }

  /**
   * @param {string} minutes
   * @param {string} increment
   * @param {string[]} options
   */
  async newTimedGame(minutes, increment, ...options) {
    await this.button("New game").click();
    for (const option of options) await this.dialog.getByLabel(option, { exact: true }).check();
    await this.dialog.getByLabel("Minutes").fill(minutes);
    await this.dialog.getByLabel("Increment").fill(increment);
    await this.start();
  }

  /**
   * @param {"FEN" | "PGN"} format
   * @param {string} text
   * @param {string} game
   */
  async tryLoading(format, text, game) {
    await this.button("Load").click();
    await this.dialog.getByLabel("Game, unless").selectOption(game);
    await this.dialog.getByLabel(format, { exact: true }).fill(text);
    await this.button(`Load ${format}`).click();
  }

  /**
   * @param {"FEN" | "PGN"} format
   * @param {string} text
   * @param {string} game
   */
  async load(format, text, game = "chess") {
    await this.tryLoading(format, text, game);
    await expect(this.dialog).toBeHidden();
  }

  /**
   * @param {string} name
   * @param {Buffer} buffer
   */
  async chooseFile(name, buffer) {
    await this.page.getByLabel("PGN file").setInputFiles({ name, mimeType: "text/plain", buffer });
  }

  /** @param {"FEN" | "PGN"} format */
  async saved(format) {
    await this.button("Save").click();
    await expect(this.button("Download PGN")).toBeEnabled();
    const text = await this.dialog.getByLabel(format, { exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    return text;
  }
}

/** @type {import("@playwright/test").Fixtures<{ user: User }, { address: string }, { page: Page }>} */
const fixtures = {
  address: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
    async ({}, use, { project }) => {
      const { url, stop } = await HOSTS[/** @type {keyof typeof HOSTS} */ (project.metadata.host)]();
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],

  // Every test also shows that the page throws nothing, and asks for nothing outside its own address.
  user: async ({ page, address }, use) => {
    /** @type {string[]} */
    const faults = [];
    const isOwn = (/** @type {string} */ url) => url.startsWith("blob:") || `${url}/`.startsWith(`${address}/`);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => !isOwn(request.url()) && faults.push(request.url()));
    page.on("websocket", (socket) => new URL(socket.url()).host !== new URL(address).host && faults.push(socket.url()));
    const user = await new User(page).visit(address);
    await page.getByLabel("Analysis", { exact: true }).uncheck();
    await use(user);
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
