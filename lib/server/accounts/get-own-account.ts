import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { ssoSettings } from "./sso-settings";
import { waysIn } from "./ways-in";

export const getOwnAccount = operation({
  input: z.object({}),
  needs: "signed-in",
  async run(_, { userId }) {
    const user = await db().user.findUniqueOrThrow({ where: { id: userId ?? "" }, include: { accounts: true } });
    return { ...waysIn(user), provider: ssoSettings()?.name ?? null };
  },
});
