-- What is left of a word when its vowels and doubled letters are not to be trusted: transplant is trnsplnt.
create or replace function _termvec_skeleton(word text)
returns text
language sql immutable parallel safe
return _termvec_undoubled(left(word, 1) || translate(substr(word, 2), 'aeiouy', ''));
