-- Whether a word of each text differs only by a prefix: normal and abnormal, bladder and gallbladder,
-- bradycardia and tachycardia. Such words are spelt alike and used alike, so their vectors are alike.
create or replace function _termvec_are_opposites(said text[], named text[])
returns boolean
language plpgsql immutable parallel safe as $$
declare
    prefix constant text collate "C" :=
        '^(ante|anti|brady|tachy|dis|dys|ecto|endo|exo|extra|inter|intra|infra|supra|sub|hyper|hypo|macro|micro|'
        'over|under|pre|post|peri|para|hemi|mono|poly|oligo|pseudo|mal|ab|ad|an|de|eu|ex|im|in|ir|un|a)';
begin
    if said <@ named then  -- As most do, which saves starting a query.
        return false;
    end if;
    return exists (
        select
        from unnest(said) as own, unnest(named) as other
        where own <> all (named) and other <> all (said) and right(own, 4) = right(other, 4)
          and (right(own, length(other)) = other or right(other, length(own)) = own
               or regexp_replace(own, prefix, '') = regexp_replace(other, prefix, '')));
end
$$;
