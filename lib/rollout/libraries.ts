export { shellWord } from "../support/shell-word";
