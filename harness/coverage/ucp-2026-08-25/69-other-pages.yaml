page: Handler template and the three handler examples
musts: 32
withoutRow:
  They show what a handler's author might require, and bind no party until a handler adopts them: 32
sections: {}
