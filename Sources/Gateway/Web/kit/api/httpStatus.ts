export const httpStatus = {
  /** Not HTTP's own: the request got no answer at all. */
  noAnswer: 0,
  noContent: 204,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooManyRequests: 429,
};

export const isSuccess = (status: number) => status >= 200 && status < 300;
export const isServerError = (status: number) => status >= 500;
