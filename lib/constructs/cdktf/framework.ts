// The one import of the framework. The build swaps it for CDK Terrain to make `rocketmq-iac/cdktn`.
export {
  AnnotationMetadataEntryType,
  App,
  Aspects,
  DefaultTokenResolver,
  ref,
  StringConcat,
  TerraformElement,
  TerraformProvider,
  TerraformResource,
  TerraformStack,
  Testing,
  Token,
  Tokenization,
} from "cdktf";
