-- A word with each doubled letter written once.
create or replace function _termvec_undoubled(word text)
returns text
language sql immutable parallel safe
return regexp_replace(word, '(.)\1', '\1', 'g');
