// Positions that are given as lists of pieces.

import { expect } from "@playwright/test";
import { test } from "./user.js";

test("Load takes lists of pieces, and names a fault in them", async ({ user }) => {
  await user.load("FEN", "White: Kd1, Rb7, c3; Black: Kd5, Se5, Ag7. Black to move", "shatranj");
  expect(await user.saved("FEN")).toBe("8/1R4b1/8/3kn3/8/2P5/8/3K4 b - - 0 1");
  await user.tryLoading("FEN", "white Kd1 Rb7 black Kd5 Nb7", "shatranj");
  await expect(user.dialog.getByRole("alert")).toHaveText("The square b7 is listed twice");
});
