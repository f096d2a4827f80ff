import { answerQuestion } from "./answer-question";
import { askQuestion } from "./ask-question";
import { listQuestions } from "./list-questions";
import { withdrawQuestion } from "./withdraw-question";

export const questionOperations = { answerQuestion, askQuestion, listQuestions, withdrawQuestion };
