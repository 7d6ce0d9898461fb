import type { Feature } from "../../app/feature";
import { HOME } from "../../app/navigation";
import { ConversationList } from "./ConversationList";
import { ConversationPage } from "./ConversationPage";
import { NewConversation } from "./NewConversation";

export const conversation: Feature = {
  name: "conversation",
  pages: { [HOME]: NewConversation, conversation: ConversationPage },
  sidebar: ConversationList,
};
